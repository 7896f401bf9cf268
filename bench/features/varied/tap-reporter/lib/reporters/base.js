export default class Reporter {
	constructor(results) {
		this.results = results;
	}

	get failures() {
		return this.results.filter(result => !result.ok);
	}

	header() {
		return 'Link check';
	}

	line(result) {
		return result.path;
	}

	footer() {
		return 'Done';
	}

	render() {
		return [this.header(), ...this.results.map((result, index) => this.line(result, index)), this.footer()].join('\n');
	}
}
