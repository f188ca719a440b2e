import { InputError } from '@edgewise/core';
import { isQuestion, targetGraphs, type Question, type Story } from '@edgewise/graph-encoding';
import { JohnsonWriter } from './johnson-graph.js';

/** `jsonl` keeps everything. `johnson` keeps graphs, with names as kinds. `babi` keeps only the text. */
export type StoryFormat = 'jsonl' | 'babi' | 'johnson';

/**
 * The lines of a file, each with its line end, made as they are asked for.
 * With `wholeGraphs`, JSON Lines gives the graph after each sentence where the story has edits.
 */
export function* formatStories(
  stories: Iterable<Story>,
  format: StoryFormat,
  { wholeGraphs = false }: { wholeGraphs?: boolean } = {},
): Generator<string> {
  for (const story of stories) {
    if (format === 'jsonl') yield `${jsonOf(wholeGraphs ? withWholeGraphs(story) : story)}\n`;
    else yield* textOf(story, format === 'johnson');
  }
}

function withWholeGraphs(story: Story): Story {
  const graphs = targetGraphs(story);
  const steps = story.steps.map((step) => {
    if (isQuestion(step)) return step;
    const graph = graphs.next().value ?? undefined;
    return { text: step.text, line: step.line, graph: step.graph ?? graph };
  });
  return { ...story, steps };
}

function jsonOf({ initial, steps }: Story): string {
  return JSON.stringify({ initial, steps: steps.map((step) => ({ ...step, line: undefined })) });
}

function* textOf(story: Story, withGraphs: boolean): Generator<string> {
  if (story.initial) {
    throw new InputError('The text formats cannot hold an initial graph.', 'Write JSON Lines (.jsonl).', {
      file: story.file,
    });
  }
  const { steps } = withGraphs ? withWholeGraphs(story) : story;
  const writer = new JohnsonWriter();
  for (const [index, step] of steps.entries()) {
    if (isQuestion(step)) {
      yield `${index + 1} ${questionText(step)}\n`;
      continue;
    }
    const graph = withGraphs ? step.graph : undefined;
    const suffix = graph ? `=${writer.format(graph, { file: story.file, line: step.line })}` : '';
    yield `${index + 1} ${oneLine(step.text)}${suffix}\n`;
    // His program expects every story to end in a question.
    if (graph && index === story.steps.length - 1) yield `${index + 2} \t\n`;
  }
}

function questionText({ question, answer }: Question): string {
  return answer === undefined
    ? oneLine(question)
    : `${oneLine(question)}\t${oneLine([answer].flat().join(','))}`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}
