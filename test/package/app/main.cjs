require('./answers.cjs')(require('sentiwasm'), require('sentiwasm/accurate')).then(console.log);
