// The Pages Router bundles no package: Next copies the files that it sees the package read.
import { answer } from '../../answer.mjs';

export default async (_request, response) => response.send(await answer());
