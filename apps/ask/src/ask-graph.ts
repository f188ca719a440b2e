import { createInterface } from 'node:readline';
import { buildModel, prepareOutput, print, printJson, readModelFile, useBackend } from '@edgewise/app-kit';
import { InputError } from '@edgewise/core';
import type { PropertyGraph } from '@edgewise/graph-encoding';
import { readGraph } from '@edgewise/graph-io/node/graph-files';
import { readLines } from '@edgewise/graph-io/node/text-files';
import { Reader, type ReaderReply } from '@edgewise/mac-reader';
import { answerJson, answerLine } from './answer-text.js';
import { explanationLines } from './explanation-text.js';
import type { AskFlags } from './index.js';

const MOST_PICTURES = 500;

export async function askGraph(
  modelPath: string,
  path: string,
  questions: string[],
  flags: AskFlags,
): Promise<void> {
  if (path === '-' && questions.length === 0) {
    throw new InputError(
      'The graph and the questions cannot both come from standard input.',
      'Put the questions after the model.',
    );
  }
  const svg = flags.svg === undefined ? undefined : await prepareOutput(flags.svg, flags);
  const file = await readModelFile(modelPath, 'mac-reader');
  const graph = await readGraph(path);
  await useBackend(flags.backend);
  const opened = (await buildModel(Reader, file, modelPath)).open(graph);

  const drawn: ReaderReply[] = [];
  try {
    for await (const question of questions.length > 0 ? questions : typedQuestions()) {
      const reply = await opened.ask(question, { explain: flags.explain });
      if (svg && drawn.push(reply) > MOST_PICTURES) {
        throw new InputError(`--svg draws at most ${MOST_PICTURES} answers.`, 'Ask fewer questions.');
      }
      if (flags.json) await printJson({ ...answerJson(reply), explanation: reply.explanation });
      else for (const line of [answerLine(reply), ...explanationLines(reply)]) await print(line);
    }
  } finally {
    if (svg && drawn.length > 0) await svg.write(await draw(graph, drawn.slice(0, MOST_PICTURES)));
  }
}

/** One a line. A terminal gets a prompt, on standard error so that the answers can be redirected. */
async function* typedQuestions(): AsyncGenerator<string> {
  const terminal = process.stdin.isTTY ? createInterface(process.stdin, process.stderr) : undefined;
  terminal?.prompt();
  for await (const line of terminal ?? readLines('-')) {
    if (line.trim() !== '') yield line.trim();
    terminal?.prompt();
  }
}

async function draw(graph: PropertyGraph, replies: ReaderReply[]): Promise<string> {
  const { drawGraphs, markEvidence } = await import('@edgewise/graph-draw');
  return drawGraphs(
    replies.map((reply) => ({
      ...markEvidence(graph, { evidence: reply.evidenceIds, mentioned: reply.mentionedIds }),
      caption: answerLine(reply),
    })),
  );
}
