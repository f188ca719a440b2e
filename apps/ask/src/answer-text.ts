import { terminalText } from '@edgewise/app-kit';

export interface Answered {
  question: string;
  answer: string | number | boolean | (string | number | boolean)[] | null;
  confidence: number;
  evidence: string[];
  /** A code for a refusal, and the same as a sentence. */
  reason?: string;
  message?: string;
  nearest?: string[];
  /** Words that the model passed over. */
  ignored?: string[];
}

/** The line of `--json`, and nothing else that a model's reply may hold. */
export function answerJson({
  question,
  answer,
  confidence,
  evidence,
  reason,
  message,
  nearest,
  ignored,
}: Answered): Answered {
  return { question, answer, confidence, evidence, reason, message, nearest, ignored };
}

/** Such as `Where is Mary?  kitchen  (99%)`. */
export function answerLine({ question, answer, confidence, reason, message, ignored }: Answered): string {
  if (answer === null)
    return terminalText(`${question}  No answer: ${message ?? reason?.replaceAll('-', ' ')}`);
  const text = Array.isArray(answer) ? answer.join(', ') || 'nothing' : String(answer);
  return terminalText(
    `${question}  ${text}  (${Math.floor(100 * confidence)}%${ignoredNote(ignored, '; ')})`,
  );
}

export function ignoredNote(ignored: string[] = [], prefix: string): string {
  return ignored.length > 0 ? `${prefix}passed over: ${ignored.join(' ')}` : '';
}
