import type { Kept } from '../../src/annotate/annotate.js';
import { counted } from '../../src/report/numbers.js';
import { byId } from '../dom.js';
import { runJob } from '../job.js';
import { Charts } from './charts.js';
import { RowTable } from './table.js';
import type { FileReport, FileRequest } from './worker.js';

const status = byId('file-status');
const error = byId('file-error');
const results = byId('file-results');
const progress = byId<HTMLProgressElement>('file-progress');
const columnChoice = byId<HTMLSelectElement>('file-column');
const download = byId<HTMLAnchorElement>('download');

/** The reader's advice names the command line's options; here they are controls. */
function inPageTerms(message: string): string {
  return message.replace(/--encoding/g, 'the encoding').replace(/--column/g, 'the text column');
}

function showColumns(columns: string[], chosen?: string): void {
  const names = chosen === undefined || columns.includes(chosen) ? columns : [chosen, ...columns];
  columnChoice.replaceChildren(...names.map((name) => new Option(name, name)));
  columnChoice.selectedIndex = chosen === undefined ? -1 : names.indexOf(chosen);
}

/** One pass over a file, shown as it goes. */
export class FileRun {
  private readonly charts = new Charts();
  private readonly table = new RowTable();
  private readonly aborter = new AbortController();
  private unscored = 0;

  constructor(private readonly request: FileRequest) {}

  async start(): Promise<void> {
    const { name } = this.request.file;
    this.reset(`Reading ${name}…`);
    const started = performance.now();
    try {
      const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      await runJob(worker, this.request, (report: FileReport) => this.take(report), this.aborter.signal);
      const seconds = ((performance.now() - started) / 1000).toFixed(1);
      const left =
        this.unscored > 0 ? ` ${counted(this.unscored, 'row')} with no text, or too much, got no label.` : '';
      status.textContent = `Labelled ${counted(this.charts.total, 'row')} of ${name} in ${seconds} s.${left}`;
    } catch (failure) {
      this.reset('');
      error.textContent = inPageTerms((failure as Error).message);
    }
    progress.hidden = true;
  }

  stop(): void {
    this.aborter.abort();
  }

  private reset(message: string): void {
    URL.revokeObjectURL(download.href);
    download.hidden = true;
    results.hidden = true;
    progress.hidden = false;
    progress.removeAttribute('value');
    error.textContent = '';
    status.textContent = message;
  }

  private take(report: FileReport): void {
    if (report.kind === 'columns') showColumns(report.columns, report.chosen);
    else if (report.kind === 'output') this.offer(report.blob, report.format);
    else {
      this.unscored += report.unscored;
      progress.value = report.shareRead;
      this.showRows(report.kept);
    }
  }

  private showRows(kept: Kept[]): void {
    for (const { text, finding } of kept) {
      this.charts.add(finding);
      this.table.add(text, finding);
    }
    this.charts.draw();
    this.table.draw();
    results.hidden = this.charts.total === 0;
  }

  private offer(blob: Blob, format: string): void {
    const stem = this.request.file.name.replace(/\.\w+$/, '');
    download.href = URL.createObjectURL(blob);
    download.download = `${stem}-sentiment.${format === 'text' ? 'txt' : format}`;
    download.hidden = false;
  }
}
