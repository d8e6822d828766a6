import { answer } from '../../answer.mjs';

export const GET = async () => new Response(await answer());
