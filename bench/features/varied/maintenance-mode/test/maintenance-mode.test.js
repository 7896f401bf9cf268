const { describe, it, mock } = require('node:test');
const assert = require('node:assert/strict');
const { isOpenPath, secondsLeft, maintenance } = require('../app/middleware/maintenance');

function run(middleware, url) {
  const res = { setHeader() {}, end(text) { this.body = JSON.parse(text); } };
  const next = mock.fn();
  middleware({ url }, res, next);
  return { res, next };
}

describe('maintenance mode', () => {
  describe('isOpenPath()', () => {
    it('accepts a probe with a query', () => assert.equal(isOpenPath('/health?deep=1'), true));
    it('rejects other routes', () => assert.equal(isOpenPath('/orders'), false));
  });

  describe('secondsLeft()', () => {
    it('rounds up', () => assert.equal(secondsLeft(5000, 1800), 4));
    it('stops at zero', () => assert.equal(secondsLeft(5000, 9000), 0));
  });

  describe('middleware', () => {
    it('blocks during the window', () => {
      const { res, next } = run(maintenance(60000, () => 0), '/orders');
      assert.equal(res.statusCode, 503);
      assert.deepEqual(res.body, { error: 'maintenance', retryIn: 60 });
      assert.equal(next.mock.callCount(), 0);
    });

    it('lets probes through', () => {
      const { next } = run(maintenance(60000, () => 0), '/health');
      assert.equal(next.mock.callCount(), 1);
    });
  });
});
