import { InputError, quote, type Random } from '@edgewise/core';
import {
  ANSWER_FORMS,
  CAUTIONS,
  GraphIndex,
  MentionLinker,
  OPERATIONS,
  type Course,
  type Lesson,
  type LinkedToken,
  type OperationSignature,
  type PropertyGraph,
  type Term,
} from '@edgewise/graph-encoding';
import type { Parameters } from '@edgewise/nn';
import type { ReaderConfig } from './config.js';
import { hopLoss, type EncodedLesson } from './hop-loss.js';
import { HopModel } from './hop-model.js';
import { OPERATION_NAMES, START } from './hop-network.js';
import { LessonNoise } from './lesson-noise.js';
import type { Teaching } from './model.js';
import type { QuestionFeatures } from './question-features.js';
import { learnCues, learnYesOrNoOpenings, unusedTokens, type Reading } from './word-cues.js';

/** The default preset's supervision: each question's hops. The graph only supplies the links. */
export function teachHops(parameters: Parameters, config: ReaderConfig, course: Course): Teaching {
  const { terms } = course;
  const readings = linkLessons(course);
  const answerable = readings.filter(({ form }) => form !== 'refusal');
  if (answerable.length === 0) throw new InputError('There are no questions to learn from.');
  // Names and values are never words of the vocabulary, so a new one needs no training.
  const words = new Set(
    answerable.flatMap((reading) => unusedTokens(reading).flatMap(({ word }) => word ?? [])),
  );
  const model = new HopModel(parameters, config, {
    words: [...words].sort(),
    terms,
    cues: learnCues(answerable),
    yesOrNoOpenings: learnYesOrNoOpenings(answerable),
  });

  const encode = lessonEncoder(model.features);
  const lessons = readings.map(encode);
  const noise = new LessonNoise(model.features, model.vocabulary, config.noise);
  const losses: Teaching['losses'] = (picks, random: Random) =>
    hopLoss(
      model.network,
      terms,
      Array.from(picks, (pick) => noise.apply(lessons[pick], random)),
    );
  return { model, size: lessons.length, losses };
}

/** A lesson whose mentions do not line up with the links, however they are made, teaches nothing and is left out. */
function linkLessons({ terms, lessons }: Course): Reading[] {
  const linker = new MentionLinker(terms);
  const indexes = new Map<PropertyGraph, GraphIndex>();
  const byName = new Map(terms.map((term) => [`${term.role} ${term.name}`, term]));
  const align = ({ form, hops }: Lesson, tokens: LinkedToken[]): Reading | undefined => {
    const aligned = hops.map(({ operation, term, span }) => ({
      operation,
      term: term === undefined ? undefined : termOf(byName, OPERATIONS[operation], term),
      mention: span && tokens.find(({ start, end }) => start >= span[0] && end <= span[1]),
      fits: !span || tokens.filter(({ start, end }) => start < span[1] && end > span[0]).length === 1,
    }));
    const fits = tokens.length > 0 && aligned.every((hop, at) => hop.fits && (hop.mention || !hops[at].span));
    return fits ? { tokens, form, hops: aligned } : undefined;
  };
  return lessons.flatMap((lesson) => {
    if (!indexes.has(lesson.graph)) indexes.set(lesson.graph, new GraphIndex(lesson.graph));
    for (const caution of CAUTIONS) {
      const reading = align(lesson, linker.link(lesson.text, indexes.get(lesson.graph)!, { caution }));
      if (!reading) continue;
      // A phrase that no hop uses is wording that a name has swallowed.
      if (
        lesson.form === 'refusal' ||
        unusedTokens(reading).every(({ word, terms: named }) => word ?? named.length > 0)
      )
        return reading;
    }
    return [];
  });
}

function termOf(terms: Map<string, Term>, { term: role }: OperationSignature, name: string): Term {
  const term = terms.get(`${role} ${name}`);
  if (!term)
    throw new InputError(`A lesson uses the ${role} ${quote(name)}, which is not among its course's terms.`);
  return term;
}

/** Equal tokens share their arrays, which saves memory and lets a batch embed each of them once. */
function lessonEncoder(features: QuestionFeatures): (reading: Reading) => EncodedLesson {
  const seen = new Map<string, { rows: number[]; links: number[] }>();
  const encodeToken = (token: LinkedToken): { rows: number[]; links: number[] } => {
    const rows = features.rowsOf(token);
    const key = rows.join();
    if (!seen.has(key)) seen.set(key, { rows, links: features.termsOf(token) });
    return seen.get(key)!;
  };
  return ({ tokens, form, hops }) => {
    const encoded = tokens.map(encodeToken);
    const choices = hops.map(({ operation, term, mention }) => ({
      operation: OPERATION_NAMES.indexOf(operation),
      term: features.positionOf(term?.role, term?.name),
      mention: mention ? tokens.indexOf(mention) : -1,
    }));
    return {
      tokens: encoded.map(({ rows }) => rows),
      links: encoded.map(({ links }) => links),
      form: ANSWER_FORMS.indexOf(form),
      hops: form === 'refusal' ? [] : [...choices, START],
    };
  };
}
