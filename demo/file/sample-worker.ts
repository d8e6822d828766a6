import { madeUpMessages } from '../../bench/made-up.js';
import { serveJob } from '../job.js';

serveJob(async function* (rowCount: number) {
  const rows = madeUpMessages(rowCount, 2).map((text, index) => `${index + 1},"${text.replaceAll('"', '""')}"\n`);
  yield new File([`id,text\n${rows.join('')}`], 'made-up.csv');
});
