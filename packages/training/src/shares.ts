import type { ExamplePool } from '@edgewise/nn';

/**
 * Deals a batch into shares of about equal cost: the dearest example first, to the lightest share.
 * The result is [share][pool]: the examples that the share takes from that pool.
 */
export function dealShares(pools: ExamplePool[], picks: Int32Array[], count: number): Int32Array[][] {
  if (count === 1) return [picks];
  const shares = Array.from({ length: count }, () => ({ load: 0, picks: pools.map((): number[] => []) }));
  pools.forEach(({ costs }, pool) => {
    // Each pool has its own unit of cost.
    for (const share of shares) share.load = 0;
    for (const example of costs
      ? picks[pool].toSorted((a, b) => costs[b] - costs[a] || a - b)
      : picks[pool]) {
      const lightest = shares.reduce((best, share) => (share.load < best.load ? share : best));
      lightest.picks[pool].push(example);
      lightest.load += costs ? costs[example] : 1;
    }
  });
  return shares.map((share) => share.picks.map((examples) => Int32Array.from(examples)));
}
