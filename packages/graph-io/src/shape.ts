import { InputError, type Place } from '@edgewise/core';
import * as z from 'zod';

/** The value as its schema reads it, or an error that names the first field at fault. */
export function shaped<T>(schema: z.ZodType<T>, value: unknown, what: string, place: Place): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = plainest(result.error.issues[0]);
  const field = path.length > 0 ? ` at ${z.core.toDotPath(path)}` : '';
  throw new InputError(
    `This ${what} is malformed${field} (${message.replace(/\p{Cc}/gu, ' ').slice(0, 200)}).`,
    'Correct it to match docs/formats.md.',
    place,
  );
}

/** Of a union's alternatives, the one that the value came nearest to says most about what is wrong. */
function plainest(issue: z.core.$ZodIssue): { path: PropertyKey[]; message: string } {
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return issue;
  const absent = ({ message }: { message: string }): number => Number(message.endsWith('received undefined'));
  const [nearest] = issue.errors
    .map(([first]) => plainest(first))
    .sort((one, other) => other.path.length - one.path.length || absent(one) - absent(other));
  return { path: [...issue.path, ...nearest.path], message: nearest.message };
}
