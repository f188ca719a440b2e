import { InputError, quote } from '@edgewise/core';

/** Unchecked: the model's `resolveConfig` knows the keys and their types. */
export type Settings = Record<string, unknown>;

export interface SettingsFlags {
  config?: string;
  set?: string[];
}

/** Merges `--config`, then each `--set`, then the flags in `named` that were given. Later ones win. */
export async function readSettings(
  { config, set = [] }: SettingsFlags,
  named: Settings = {},
): Promise<Settings> {
  return Object.fromEntries([
    ...(config === undefined ? [] : Object.entries(await readConfigFile(config))),
    ...set.map(parseAssignment),
    ...Object.entries(named).filter(([, value]) => value !== undefined),
  ]);
}

async function readConfigFile(file: string): Promise<Settings> {
  const [{ parseYaml }, { readText }] = await Promise.all([
    import('@edgewise/graph-io'),
    import('@edgewise/graph-io/node'),
  ]);
  const settings = parseYaml(await readText(file), { file }) ?? {};
  if (typeof settings !== 'object' || Array.isArray(settings)) {
    throw new InputError('This is not an object of settings.', 'Write it like {"updates": 500}.', { file });
  }
  return settings as Settings;
}

function parseAssignment(text: string): [string, unknown] {
  const match = /^([^=]+)=(.+)$/s.exec(text);
  if (!match)
    throw new InputError(`--set ${quote(text)} is not key=value.`, 'Write it like --set rate=0.01.');
  return [match[1].trim(), parseValue(match[2].trim())];
}

function parseValue(text: string): unknown {
  if (Number.isFinite(Number(text))) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
