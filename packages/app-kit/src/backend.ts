import type { BackendName } from '@edgewise/nn/node';

export type { BackendName };

export async function useBackend(name: BackendName): Promise<void> {
  await (await import('@edgewise/nn/node')).useBackend(name);
}
