// Trains a model on your own labels, scores it on messages that it has not seen, and saves it.
//   node examples/train.js tickets.swm
import { writeFile } from 'node:fs/promises';
import { load } from 'sentiwasm';
import { evaluate, train } from 'sentiwasm/train';

const [path] = process.argv.slice(2);

// A stand-in for your data: a real model wants some hundreds of varied examples of each label.
const REMARKS = {
  positive: ['is back up', 'shipped early', 'passed every check', 'is much faster now'],
  neutral: ['runs at noon', 'has a new owner', 'moved to the other cluster', 'is on version 4'],
  negative: ['is down again', 'timed out', 'keeps paging me', 'lost our data'],
};

function examplesAbout(subjects) {
  return Object.entries(REMARKS).flatMap(([label, remarks]) =>
    subjects.flatMap((subject) => remarks.map((remark) => ({ text: `the ${subject} ${remark}`, label }))),
  );
}

const model = await train(examplesAbout(['backup', 'export', 'build', 'billing job', 'importer']), {
  recipe: 'sentiklue',
});
const { accuracy } = evaluate(model, examplesAbout(['search index', 'mailer']));
console.log(`held-out accuracy: ${accuracy.toFixed(2)}`);

if (path) await writeFile(path, model.toBytes(), { flag: 'wx' });
const reloaded = await load(path ?? model.toBytes());
console.log(reloaded.classify('the gateway keeps paging me').label);
