// Compiled to CommonJS, and run.
import { type Label, load } from 'sentiwasm';
import { createPool } from 'sentiwasm/pool';
import { evaluate } from 'sentiwasm/train';

load().then(async (model) => {
  const pool = await createPool({ model, workers: 1 });
  const label: Label = (await pool.classifyMany(['I love it']))[0].label;
  await pool.close();
  console.log(label, evaluate(model, [{ text: 'I love it', label }]).accuracy);
});
