MVN := mvn -B -ntp
JAR := backend/server/target/windrow.jar
SPARK_JAR := backend/spark/target/windrow-spark.jar
QUICK_START := backend/server/target/quick-start
PYTHON := .tools/python/bin/python
IN_PAIRS := -j2 $(if $(filter output-sync,$(.FEATURES)),--output-sync)
PORT ?= 8080
ROUNDS ?= 500
SEED ?= 0
DEMO_HOME ?= $(CURDIR)/.windrow
IMPORT_ROOTS ?= $(abspath ..)
export RECORDING ?= $(wildcard ../shared/data/lerobot/cr5_two_cameras_v30)
export SAMPLE_DATA ?= $(abspath $(wildcard ../shared/data))
export FAULT_RECORDINGS ?= $(wildcard $(addprefix ../shared/data/lerobot/,cr5_real_v21 gr00t_picknplace_v20))

UI_SOURCES := $(shell find frontend/src frontend/public -type f ! -name schema.d.ts) frontend/index.html docs/openapi.json
JAVA_SOURCES := $(shell find backend/*/src/main db -type f) pom.xml $(wildcard backend/*/pom.xml)

.PHONY: demo build spark test test-java test-ui test-python test-lerobot test-released test-clients test-system test-faults conformance planted-faults faults lint-java lint-ui lint-python format clients openapi bench python programs

demo: $(JAR)
	java -jar $(JAR) --windrow.demo=true --server.port=$(PORT) \
		--windrow.home="$(DEMO_HOME)" --windrow.import-roots="$(IMPORT_ROOTS)"

build: $(JAR)

spark: $(SPARK_JAR)

# Few suites keep two processors busy, so they run in pairs, the longest first. The browser's run alone: they wait by the clock.
# Debian's packages are installed first, since two suites cannot run apt-get at once.
test: frontend/dist/index.html programs
	@scripts/need java mvn ffmpeg pgbouncer chromium
	$(MAKE) $(IN_PAIRS) lint-java lint-ui lint-python
	$(MAKE) $(IN_PAIRS) test-java test-system test-faults test-python test-clients $(ALSO)
	$(MAKE) test-ui

# The conformance suite and the browser's tests run the jar itself.
test-ui test-clients test-python test-lerobot test-system test-faults planted-faults faults: export WINDROW_QUICK_START = $(CURDIR)/$(QUICK_START)

# Error Prone and NullAway run as the code compiles, so nothing compiled without them may be left.
lint-java: frontend/dist/index.html
	@scripts/need java mvn
	rm -rf backend/*/target benchmarks/target
	$(MVN) -Plint spotless:check package -DskipTests

test-java: $(JAR) programs
	@scripts/need ffmpeg
	$(MVN) test -pl backend/server -am

lint-ui: frontend/node_modules/.package-lock.json
	npm --prefix frontend run lint

test-ui: $(QUICK_START)/.ready
	@scripts/need chromium
	npm --prefix frontend test
	npm --prefix frontend run e2e

lint-python: python
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m mypy

# The Java and TypeScript clients, generated from docs/openapi.json.
clients: clients/typescript/node_modules/.package-lock.json
	@scripts/need java mvn
	$(MVN) -q -f clients package -Dmaven.test.skip
	npm --prefix clients/typescript run build

test-clients: clients python $(QUICK_START)/.ready
	npm --prefix clients/typescript run lint
	$(PYTHON) scripts/local_server.py sh -c '$(MVN) -f clients/java -Plint spotless:check test && npm --prefix clients/typescript test'

test-python: python $(QUICK_START)/.ready
	$(PYTHON) -m pytest -q clients/python

# Trains, kills and resumes with LeRobot itself: the one in LEROBOT_PYTHON, or else the release.
test-lerobot: python $(QUICK_START)/.ready $(if $(LEROBOT_PYTHON),,.tools/lerobot/.ready)
	LEROBOT_PYTHON="$(or $(LEROBOT_PYTHON),$(CURDIR)/.tools/lerobot/bin/python)" $(PYTHON) -m pytest -q clients/python -m lerobot

# Programs that were written against a release still compile.
test-released: python clients $(SPARK_JAR)
	$(PYTHON) -m pytest -q tests/test_api_compatibility.py tests/test_released_programs.py

test-system: python programs clients $(QUICK_START)/.ready $(SPARK_JAR)
	@scripts/need pgbouncer
	$(PYTHON) -m pytest -q tests --ignore=tests/test_faults.py

test-faults: python programs $(QUICK_START)/.ready $(SPARK_JAR)
	$(PYTHON) -m pytest -q tests/test_faults.py

conformance: python $(JAR)
	$(PYTHON) -B scripts/conformance.py -q -p no:cacheprovider --start "java -XX:TieredStopAtLevel=1 -jar $(JAR)" \
		$(patsubst %,../shared/conformance/test_%.py,windows runs lerobot curation sequences temporal ordinary)

planted-faults: python $(QUICK_START)/.ready
	FAULT_RECORDINGS=../shared/data/lerobot/cr5_real_v21 benchmarks/run faults

faults: python programs $(QUICK_START)/.ready $(SPARK_JAR)
	$(PYTHON) -m pytest -q -s -o faulthandler_timeout=0 tests/test_faults.py --rounds=$(ROUNDS) --seed=$(SEED)

format: python frontend/node_modules/.package-lock.json
	$(PYTHON) -m ruff format
	$(MVN) -q spotless:apply
	$(MVN) -q -f clients/java spotless:apply
	npm --prefix frontend run format

openapi:
	$(MVN) -q test -pl backend/server -am -Dtest=OpenApiTest -Dsurefire.failIfNoSpecifiedTests=false -Dopenapi.write

bench: python $(JAR)
	@scripts/need ffmpeg chromium
	$(MVN) -q package -Dmaven.test.skip -pl benchmarks -am
	benchmarks/run $(BENCH)

python: .tools/python/.ready

programs: .tools/programs/.ready

$(JAR): frontend/dist/index.html $(JAVA_SOURCES)
	@scripts/need java mvn
	rm -rf backend/server/target/classes/ui
	$(MVN) -q package -Dmaven.test.skip -pl backend/server -am
	@touch $@

$(QUICK_START)/.ready: $(JAR) scripts/make-quick-start
	scripts/make-quick-start $(JAR) $(QUICK_START)
	@touch $@

$(SPARK_JAR): $(JAVA_SOURCES)
	@scripts/need java mvn
	rm -rf backend/spark/target/classes/engine
	$(MVN) -q package -Dmaven.test.skip -pl backend/spark -am
	@touch $@

frontend/dist/index.html: frontend/node_modules/.package-lock.json $(UI_SOURCES)
	npm --prefix frontend run build

%/node_modules/.package-lock.json: %/package-lock.json
	@scripts/need npm
	npm --prefix $* ci

.tools/python/.ready: scripts/python-packages.txt
	scripts/make-python .tools/python
	@touch $@

.tools/lerobot/.ready: scripts/make-lerobot | python
	scripts/make-lerobot .tools/lerobot
	@touch $@

.tools/programs/.ready: scripts/make-programs
	scripts/make-programs .tools/programs
	@touch $@
