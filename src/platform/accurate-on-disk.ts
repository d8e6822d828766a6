/** `#accurate-pieces` in Node. It reads each module as text: importing would keep it in memory, and CommonJS cannot. */
import { readFile } from 'node:fs/promises';
import URLS from '#generated/models/accurate-urls';

export default URLS.map((url) => async () => ({ default: (await readFile(url, 'latin1')).split('"')[1] }));
