module.exports = {
  port: 3000,
  maintenance: {
    openPaths: ['/health', '/status'],
  },
};
