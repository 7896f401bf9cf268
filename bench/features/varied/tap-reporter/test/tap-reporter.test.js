import assert from 'node:assert/strict';
import test from 'node:test';
import TapReporter from '../lib/reporters/tap.js';

const good = {path: '/about', ok: true};
const broken = {path: '/old', ok: false};

test('.header() prints the plan', () => {
	assert.equal(new TapReporter([good, broken]).header(), '1..2');
});

test('.header() skips an empty run', () => {
	assert.equal(new TapReporter([]).header(), '1..0 # SKIP no links');
});

test('.line() for a good link', () => {
	assert.equal(new TapReporter([good]).line(good, 0), 'ok 1 - /about');
});

test('.line() for a broken link', () => {
	assert.equal(new TapReporter([good, broken]).line(broken, 1), 'not ok 2 - /old');
});

test('.footer() counts failures', () => {
	assert.equal(new TapReporter([good, broken]).footer(), '# failed 1 of 2');
});

test('.footer() on a clean run', () => {
	assert.equal(new TapReporter([good]).footer(), '# all ok');
});
