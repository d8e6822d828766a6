import type { Part } from '../../src/index.js';
import { describeFault, type Fault } from '../../src/records/faults.js';
import { quoteOf } from '../../src/report/findings/quotes.js';
import { counted } from '../../src/report/numbers.js';
import { Tally } from '../../src/report/summary.js';
import { MESSAGES, OPINIONS } from '../../src/report/units.js';
import { byId } from '../dom.js';
import { runJob } from '../job.js';
import { Charts } from './charts.js';
import { askFor, offer } from './controls.js';
import { showFindings } from './findings.js';
import { RowTable } from './table.js';
import type { FileReport, FileRequest } from './worker.js';

const LISTED_FAULTS = 5;

const status = byId('file-status');
const error = byId('file-error');
const results = byId('file-results');
const progress = byId<HTMLProgressElement>('file-progress');
const download = byId<HTMLAnchorElement>('download');

function thingInContext(text: string, thing: Part): string {
  const { before, part, after } = quoteOf(text, thing);
  return `${part}: “${before}${part}${after}”`;
}

/** One pass over a file, shown as it goes. A record that cannot be read is left out and listed, and the others go on. */
export class FileRun {
  private readonly charts = new Charts();
  private readonly table = new RowTable();
  private readonly tally: Tally;
  private readonly faults: Fault[] = [];
  private readonly aborter = new AbortController();
  private readonly started = performance.now();
  private reading = '';

  constructor(private readonly request: FileRequest) {
    this.tally = new Tally(request.task === 'opinions' ? OPINIONS : MESSAGES);
  }

  async start(): Promise<void> {
    this.reset(`Reading ${this.request.file.name}…`);
    try {
      const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      await runJob(worker, this.request, (report: FileReport) => this.take(report), this.aborter.signal);
    } catch (failure) {
      this.reset('', (failure as Error).message);
    }
    progress.hidden = true;
  }

  stop(): void {
    this.aborter.abort();
  }

  private reset(message: string, fault = ''): void {
    URL.revokeObjectURL(download.href);
    download.hidden = true;
    results.hidden = true;
    showFindings('');
    progress.hidden = false;
    progress.removeAttribute('value');
    error.textContent = fault;
    status.textContent = message;
  }

  private take(report: FileReport): void {
    if (report.kind === 'choices') offer(report.option, report.choices);
    else if (report.kind === 'question') this.reset('', `${report.problem}. ${askFor(report.option)}`);
    else if (report.kind === 'layout') this.reading = [`Read as ${report.description}`, ...report.notes].join('; ');
    else if (report.kind === 'loading') this.showLoading(report.share);
    else if (report.kind === 'findings') showFindings(report.markup);
    else if (report.kind === 'rows') this.showRows(report);
    else this.finish(report.blob, report.format);
  }

  private showLoading(share: number): void {
    progress.value = share;
    status.textContent =
      share < 1 ? `Downloading the ${this.request.model} model…` : `Reading ${this.request.file.name}…`;
  }

  private showRows({ block, shareDone }: FileReport & { kind: 'rows' }): void {
    this.tally.add(block);
    this.faults.push(...block.faults.slice(0, LISTED_FAULTS - this.faults.length));
    for (const { text, findings, isForeign } of block.kept) {
      for (const finding of findings) {
        if (!isForeign) this.charts.add(finding);
        this.table.add(this.request.task === 'opinions' ? thingInContext(text, finding) : text, finding);
      }
    }
    this.charts.draw();
    this.table.draw();
    progress.value = shareDone;
    results.hidden = this.tally.labelledCount === 0;
  }

  private finish(blob: Blob, format: string): void {
    const { name } = this.request.file;
    const { tally } = this;
    const readCount = tally.labelledCount + tally.lackingCount + tally.foreignCount;
    if (readCount === 0) {
      const lack = tally.rowCount + tally.skippedCount === 0 ? 'has no rows' : 'has no row with a text';
      this.reset(`${this.reading}.`, `${name} ${lack}.\n${this.describeFaults()}`.trim());
      return;
    }
    const seconds = ((performance.now() - this.started) / 1000).toFixed(1);
    const isOpinions = this.request.task === 'opinions';
    const done = isOpinions
      ? `Found ${counted(tally.labelledCount, 'opinion')} in ${counted(tally.rowCount, 'row')}`
      : `Labelled ${counted(readCount, 'row')}`;
    const outcome = [`${done} of ${name} in ${seconds} s`, ...tally.remarks];
    status.textContent = `${outcome.join('; ')}. ${this.reading}.`;
    error.textContent = this.describeFaults();
    download.href = URL.createObjectURL(blob);
    download.download = `${name.replace(/\.\w+$/, '')}-${isOpinions ? 'opinions' : 'sentiment'}.${format === 'text' ? 'txt' : format}`;
    download.hidden = false;
  }

  private describeFaults(): string {
    const count = this.tally.skippedCount;
    if (count === 0) return '';
    const lines = this.faults.map((fault) => describeFault(this.request.file.name, fault));
    return [
      `Left out of the results: ${counted(count, 'record')} that could not be read.`,
      ...lines,
      ...(count > lines.length ? ['…'] : []),
    ].join('\n');
  }
}
