import { backendOption, Command, forceOption, jsonOption, Option, type BackendName } from '@edgewise/app-kit';
import { InputError } from '@edgewise/core';

export interface AskFlags {
  story?: string;
  graph?: string;
  explain?: boolean;
  svg?: string;
  backend: BackendName;
  force?: boolean;
  json?: boolean;
}

export function commands(): Command[] {
  return [
    new Command('ask')
      .description('answer questions about a story or a graph')
      .argument('<model>', 'a trained model')
      .argument('[question...]', "each in quotes (default: the story's own, or for a graph standard input)")
      .addOption(
        new Option('--story <file>', 'sentences for a GGT-NN; - is standard input').conflicts('graph'),
      )
      .option('--graph <graph>', 'a graph for a reader')
      .option('--explain', "show each sentence's edits, or each hop's attention")
      .option('--svg <file>', 'draw the graphs, with the evidence for each answer')
      .addOption(backendOption())
      .addOption(forceOption())
      .addOption(jsonOption())
      .action(ask),
  ];
}

async function ask(model: string, questions: string[], flags: AskFlags): Promise<void> {
  if (flags.story !== undefined) {
    return (await import('./ask-story.js')).askStory(model, flags.story, questions, flags);
  }
  if (flags.graph !== undefined) {
    return (await import('./ask-graph.js')).askGraph(model, flags.graph, questions, flags);
  }
  throw new InputError('There is nothing to ask about.', 'Add --story FILE or --graph GRAPH.');
}
