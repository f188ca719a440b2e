// One row through the library, in a process of its own.
import { enableRelaxedSimd } from '@edgewise/app-kit';
import type { Scale } from './row.js';
import { ROWS } from './rows.js';

enableRelaxedSimd();
const [name, scale] = process.argv.slice(2);
console.log(JSON.stringify(await ROWS.find((row) => row.name === name)!.library(Number(scale) as Scale)));
