#!/usr/bin/env node
import { exitWith } from './exit.js';
import { createProgram } from './program.js';

process.stdout.on('error', exitWith);
// With nowhere to say it, a closed standard error is no reason to stop.
process.stderr.on('error', () => {});
await createProgram().parseAsync().catch(exitWith);
