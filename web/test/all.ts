// All the tests run in one process, and so share one browser.

import "./text.test";
import "./board.test";
import "./file.test";
import "./access.test";
