import Reporter from './base.js';

export default class TapReporter extends Reporter {
	header() {
		return this.results.length === 0 ? '1..0 # SKIP no links' : `1..${this.results.length}`;
	}

	line(result, index) {
		return `${result.ok ? 'ok' : 'not ok'} ${index + 1} - ${result.path}`;
	}

	footer() {
		return this.failures.length === 0 ? '# all ok' : `# failed ${this.failures.length} of ${this.results.length}`;
	}
}
