import type { Random } from '@edgewise/core';
import type { StationProperty } from './clevr-network.js';
import { say, step, type Mention, type Phrase, type Slots, type Step } from './wording.js';

/** A condition on one property of a station. For a yes-or-no property the value is `true`. */
export interface StationFilter {
  property: StationProperty;
  value: string | boolean;
  negated?: boolean;
}

interface FilterWordings {
  /** Before the noun. */
  adjective?: string;
  /** After "with" or "without", and after "have". */
  feature: string;
  /** A verb of its own: its base form and its object. */
  verb?: [string, string];
}

export const FILTER_WORDINGS: Record<StationProperty, FilterWordings> = {
  cleanliness: { adjective: '{value}', feature: '({value} cleanliness|cleanliness {value})' },
  size: { adjective: '{value}', feature: '(a {value} size|size {value})' },
  architecture: {
    adjective: '{value}',
    feature: '({value} architecture|{value} architecture|a {value} style)',
  },
  music: { feature: '{value} music', verb: ['play', '{value}( music|)'] },
  disabled_access: {
    adjective: '(accessible|wheelchair accessible|step-free)',
    feature: '(disabled access|disabled access|wheelchair access|step-free access)',
  },
  has_rail: { feature: '(rail connections|rail connections|a rail connection|rail links|rail)' },
};

/** Words a question's filters into its slots, and records their hops in the order of the text. */
export class FilterWriter {
  readonly steps: Step[] = [];
  private readonly left: StationFilter[];
  /** The filter that is stated apart from the noun, where the wording has a place for one. */
  private readonly last?: StationFilter;

  constructor(
    filters: StationFilter[],
    wording: string,
    private readonly random: Random,
  ) {
    this.left = [...filters];
    if (FilterWriter.needsFilter(wording)) this.last = this.left.pop();
  }

  static needsFilter(wording: string): boolean {
    return /\{(?:are|is|isA|with)\}/.test(wording);
  }

  slots(subject: () => Phrase): Slots {
    return {
      stations: () => this.nounPhrase(true),
      station: () => this.nounPhrase(false),
      are: () => this.predicate(this.last!, true),
      is: () => this.predicate(this.last!, false),
      with: () => this.modifier(this.last!, false),
      isA: () => this.inverted(this.last!, subject()),
      plain: '',
    };
  }

  private nounPhrase(plural: boolean): Phrase {
    const { random } = this;
    const before = this.left.filter(
      ({ property }) => FILTER_WORDINGS[property].adjective && random.chance(0.7),
    );
    const after = this.left.filter((filter) => !before.includes(filter));
    const adjectives = before.map((filter, index) => [
      this.words(`${filter.negated ? 'non-' : ''}${FILTER_WORDINGS[filter.property].adjective}`, filter),
      index + 1 < before.length ? random.pick([', ', ' ', ' and ']) : ' ',
    ]);
    const noun = (random.chance(0.9) ? 'station' : 'stop') + (plural ? 's' : '');
    if (after.length === 2 && random.chance(0.5)) {
      return [
        adjectives,
        noun,
        ' that ',
        this.predicate(after[0], plural),
        ' and ',
        this.predicate(after[1], plural),
      ];
    }
    const modifiers = after.map((filter, index) => [
      index > 0 ? ' and ' : ' ',
      this.modifier(filter, plural),
    ]);
    return [adjectives, noun, modifiers];
  }

  private modifier(filter: StationFilter, plural: boolean): Phrase {
    const { feature, verb } = FILTER_WORDINGS[filter.property];
    if (this.random.chance(0.3))
      return [this.random.pick(['that ', 'which ']), this.predicate(filter, plural)];
    if (verb && this.random.chance(0.7))
      return this.words(`${filter.negated ? 'not ' : ''}${verb[0]}ing ${verb[1]}`, filter);
    return this.words(`${filter.negated ? '(without|without|with no)' : 'with'} ${feature}`, filter);
  }

  private predicate(filter: StationFilter, plural: boolean): Phrase {
    const [verb, rest] = this.verbOf(filter);
    const [be, doNot] = plural ? ['are', "(do not|don't)"] : ['is', "(does not|doesn't)"];
    if (verb === 'be') return this.words(`${be}${filter.negated ? "( not| not|n't)" : ''} ${rest}`, filter);
    const stated = plural ? verb : verb === 'have' ? 'has' : `${verb}s`;
    const denied = verb === 'have' ? `(${doNot} have|${doNot} have|${stated} no)` : `${doNot} ${verb}`;
    return this.words(`${filter.negated ? denied : stated} ${rest}`, filter);
  }

  /** "Is X small?", "Does X play pop?" */
  private inverted(filter: StationFilter, subject: Phrase): Phrase {
    const [verb, rest] = this.verbOf(filter);
    const tail = `${filter.negated ? ' not' : ''} ${verb === 'be' ? '' : `${verb} `}${rest}`;
    return [verb === 'be' ? 'is ' : 'does ', subject, this.words(tail, filter)];
  }

  private verbOf({ property }: StationFilter): [string, string] {
    const { adjective, feature, verb } = FILTER_WORDINGS[property];
    if (this.random.chance(0.3)) return ['have', feature];
    return verb ?? (adjective ? ['be', adjective] : ['have', feature]);
  }

  private words(wording: string, filter: StationFilter): Phrase {
    const value = { text: String(filter.value) };
    this.steps.push(filterStep(filter, value));
    return say(wording, { value }, this.random);
  }
}

export function filterStep({ property, value, negated }: StationFilter, mention: Mention): Step {
  if (value === true) return step(negated ? 'unflagged' : 'flagged', property);
  return step(negated ? 'drop' : 'keep', property, mention);
}
