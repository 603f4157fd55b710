// Every browser test, in one browser. tests/e2e/test_page.py starts the server and runs this.
import "./signing.mjs";
import "./appeals.mjs";
import "./keeping.mjs";
import "./findings.mjs";
import "./stored.mjs";
import "./layout.mjs";
import "./random.mjs";
