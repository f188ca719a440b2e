import {
  backendOption,
  Command,
  forceOption,
  integer,
  jsonOption,
  Option,
  outOption,
  readSettings,
  seedOption,
  settingsOptions,
  type BackendName,
  type Settings,
  type SettingsFlags,
} from '@edgewise/app-kit';

export interface TrainingFlags<Preset extends string = string> extends SettingsFlags {
  out: string;
  preset: Preset;
  seed: number;
  updates?: number;
  batch?: number;
  threads?: number;
  backend: BackendName;
  logDir?: string;
  resume?: boolean;
  force?: boolean;
  json?: boolean;
}

/** A subcommand of `train`, with the flags that every model has. The first preset is the default. */
export function trainingCommand(name: string, presets: string[]): Command {
  const command = new Command(name)
    .optionsGroup('Training:')
    .addOption(outOption('model', 'the model file to write'))
    .addOption(
      new Option('--preset <name>', 'the model and its settings').choices(presets).default(presets[0]),
    )
    .addOption(seedOption())
    .option('--updates <n>', 'train for exactly this many updates', integer(1))
    .option('--batch <n>', 'examples in an update, capped at the data', integer(1));
  for (const option of settingsOptions()) command.addOption(option);
  return command
    .option('--threads <n>', 'threads for this run (default: as many as help)', integer(1))
    .addOption(backendOption())
    .option('--log-dir <dir>', 'write TensorBoard events to this folder')
    .option('--resume', "continue from the model's checkpoint, if there is one")
    .addOption(forceOption())
    .addOption(jsonOption())
    .optionsGroup('Options:');
}

/** What the flags change in the preset. `named` holds the flags that only one model has. */
export function overridesOf(flags: TrainingFlags, named: Settings = {}): Promise<Settings> {
  return readSettings(flags, { updates: flags.updates, batch: flags.batch, ...named });
}
