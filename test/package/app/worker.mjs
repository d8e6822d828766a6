import { answer } from './answer.mjs';

// A Worker may do less here than in a request.
const body = await answer();

export default { fetch: () => new Response(body) };
