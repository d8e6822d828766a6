import * as sentiwasm from 'sentiwasm';
import { survey } from './survey.js';

globalThis.sentiwasm = sentiwasm;
globalThis.surveyInPage = (name) => survey(sentiwasm, name);
globalThis.surveyInWorker = (name) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(name);
  });
