import { atStep, isQuestion, type Story } from '@edgewise/graph-encoding';
import type { LiveGraph } from './live-graph.js';
import type { Reading, Reply, Runner } from './runner.js';

export interface Outcome {
  story: number;
  step: number;
  result: Reading | Reply;
  graph: LiveGraph;
}

/** Enough stories side by side to fill a pass, and few enough that their graphs take little memory. */
const SIDE_BY_SIDE = 256;

/** Reads stories in lockstep, given only their text and initial graphs. A story ends when `visit` returns false. */
export function runStories(
  runner: Runner,
  stories: readonly Story[],
  visit: (outcome: Outcome) => boolean,
): void {
  for (let first = 0; first < stories.length; first += SIDE_BY_SIDE) {
    let live = stories.slice(first, first + SIDE_BY_SIDE).map((story, i) => ({
      story: first + i,
      graph: atStep(story, 0, () => runner.start(story.initial)),
      going: true,
    }));
    for (let step = 0; ; step++) {
      live = live.filter(({ story, going }) => going && step < stories[story].steps.length);
      if (live.length === 0) break;
      for (const asked of [false, true]) {
        const own = live.filter(({ story }) => isQuestion(stories[story].steps[step]) === asked);
        const sentences = own.map(({ story, graph }) => {
          const line = stories[story].steps[step];
          return atStep(stories[story], step, () =>
            runner.parse(graph, isQuestion(line) ? line.question : line.text),
          );
        });
        const results = asked
          ? runner.ask(sentences).map((result, i) => ({ result, graph: own[i].graph }))
          : runner.read(sentences).map(({ reading, graph }) => ({ result: reading, graph }));
        results.forEach(({ result, graph }, i) => {
          own[i].graph = graph;
          own[i].going = visit({ story: own[i].story, step, result, graph });
        });
      }
    }
  }
}
