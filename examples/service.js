// Sentiment inside your own Node service. For a ready-made one, run `sentiwasm serve`.
//   node examples/service.js
//   curl 'http://127.0.0.1:3000/?text=Loving+it'
import { createServer } from 'node:http';
import { load } from 'sentiwasm';

// Load once. A call takes microseconds, so it can run on the event loop.
const model = await load();

const server = createServer((request, response) => {
  const text = new URLSearchParams(request.url.replace(/^[^?]*/, '')).get('text');
  const [status, body] = text === null ? [400, { error: 'add ?text=' }] : [200, model.classify(text)];
  response.writeHead(status, { 'content-type': 'application/json' });
  response.end(JSON.stringify(body));
});

server.listen(process.env.PORT ?? 3000, '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}/`);
});
