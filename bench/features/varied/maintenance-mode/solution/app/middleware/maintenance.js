const config = require('../../config');
const sendJson = require('../helpers/respond');

function isOpenPath(url) {
  return config.maintenance.openPaths.includes(url.split('?')[0]);
}

function secondsLeft(endsAt, now) {
  return Math.max(0, Math.ceil((endsAt - now) / 1000));
}

function maintenance(endsAt, clock = Date.now) {
  return (req, res, next) => {
    const retryIn = secondsLeft(endsAt, clock());
    if (retryIn === 0 || isOpenPath(req.url)) return next();
    sendJson(res, 503, { error: 'maintenance', retryIn });
  };
}

module.exports = { isOpenPath, secondsLeft, maintenance };
