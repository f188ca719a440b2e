import { backendOption, Command, jsonOption, type BackendName } from '@edgewise/app-kit';

export interface EvaluateFlags {
  backend: BackendName;
  json?: boolean;
}

export function commands(): Command[] {
  return [
    new Command('evaluate')
      .description("measure a model's accuracy on files that hold the right answers")
      .argument('<model>', 'a trained model')
      .argument('<file...>', 'stories for a GGT-NN, or graphs with questions for a reader')
      .addOption(backendOption())
      .addOption(jsonOption())
      .action(async (model: string, files: string[], flags: EvaluateFlags) =>
        (await import('./evaluate.js')).evaluate(model, files, flags),
      ),
  ];
}
