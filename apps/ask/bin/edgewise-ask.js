#!/usr/bin/env node
import { runApp } from '@edgewise/app-kit';
import { commands } from '../dist/index.js';

await runApp('edgewise-ask', commands());
