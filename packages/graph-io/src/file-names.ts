export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1)!;
}

/** `stations` for `data/stations.csv.gz`. */
export function stemOf(path: string): string {
  return baseName(path).replace(/(\.[a-z]+)?(\.gz)?$/i, '');
}

export function isTableName(path: string): boolean {
  return /\.(csv|tsv)(\.gz)?$/i.test(path);
}
