#!/usr/bin/env node
import { runApp } from '@edgewise/app-kit';
import { commands } from '@edgewise/cli';

await runApp('edgewise', commands());
