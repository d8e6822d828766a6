import * as sentiwasm from 'sentiwasm';
import { survey } from './survey.js';

self.onmessage = ({ data: name }) => survey(sentiwasm, name).then((results) => postMessage(results), reportError);
