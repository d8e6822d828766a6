import { BlockAnnotator } from '../../src/annotate/annotate.js';
import { type Fault, OutputFile, planOutput, type Records } from '../../src/records/index.js';
import type { OutputOptions } from '../../src/records/write/output.js';

/** Adds to each row the length of its text, from 0 to 9, as its score. */
export async function addLengths(
  { layout, blocks }: Pick<Records, 'layout' | 'blocks'>,
  options: OutputOptions,
  skipBad = false,
) {
  const output = planOutput(layout, ['score'], options);
  const annotator = new BlockAnnotator(
    { layout, output, skipBad },
    { fields: ['score'], find: ({ text }) => [{ score: text.length % 10 }] },
  );
  const parts: Buffer[] = [];
  const file = await OutputFile.open(output, (bytes) => void parts.push(Buffer.from(bytes)));
  const faults: Fault[] = [];
  let rowCount = 0;
  for await (const block of blocks) {
    const done = annotator.annotate(block);
    await file.add(done.bytes);
    rowCount += done.rowCount;
    faults.push(...done.faults);
    if (faults.length > 0 && !skipBad) break;
  }
  await file.close();
  const bytes = Buffer.concat(parts);
  return { bytes, text: bytes.toString(), rowCount, faults };
}
