MVN := mvn -B -ntp
JAR := backend/server/target/windrow.jar
SPARK_JAR := backend/spark/target/windrow-spark.jar
QUICK_START := backend/server/target/quick-start
PYTHON := .tools/python/bin/python
PYTEST := $(PYTHON) -m pytest -q
PORT ?= 8080
JOBS ?= 3
ROUNDS ?= 500
SEED ?= 0
DEMO_HOME ?= $(CURDIR)/.windrow
IMPORT_ROOTS ?= $(abspath ..)
export RECORDING ?= $(wildcard ../shared/data/lerobot/cr5_two_cameras_v30)
export SAMPLE_DATA ?= $(abspath $(wildcard ../shared/data))
export FAULT_RECORDINGS ?= $(wildcard $(addprefix ../shared/data/lerobot/,cr5_real_v21 gr00t_picknplace_v20))

UI_SOURCES := $(shell find frontend/src frontend/public -type f ! -name schema.d.ts) frontend/index.html docs/openapi.json
JAVA_SOURCES := $(shell find backend/*/src/main db -type f) pom.xml $(wildcard backend/*/pom.xml)

# Longest first, since make starts them in this order.
SUITES := test-system test-ui test-faults test-python test-engine test-server test-clients
LINTERS := lint-ui lint-format lint-python

.PHONY: $(SUITES) $(LINTERS) demo build spark test test-java test-lerobot test-released lint-java conformance planted-faults faults format clients openapi bench python programs

demo: $(JAR)
	java -jar $(JAR) --windrow.demo=true --server.port=$(PORT) \
		--windrow.home="$(DEMO_HOME)" --windrow.import-roots="$(IMPORT_ROOTS)"

build: $(JAR)

spark: $(SPARK_JAR)

# Every suite and linter. Suites spend part of their time waiting, so three jobs keep two processors busy.
# Programs are installed first, because two jobs cannot run apt-get or micromamba at once.
test: frontend/dist/index.html programs python
	@scripts/need java mvn ffmpeg pgbouncer chromium-headless-shell
	rm -rf backend/*/target benchmarks/target
	$(MAKE) -j$(JOBS) $(if $(filter output-sync,$(.FEATURES)),--output-sync) LINTED=yes $(firstword $(SUITES)) $(ALSO) $(SUITES) $(LINTERS)

# These start their servers from $(QUICK_START). tests/test_docker.py, tests/test_start_cache.py and the benchmarks start the jar itself.
$(SUITES) test-lerobot planted-faults faults: export WINDROW_QUICK_START = $(CURDIR)/$(QUICK_START)

# Error Prone and NullAway run inside the compiler, so nothing that was compiled without them may be left.
lint-java: frontend/dist/index.html
	@scripts/need java mvn
	$(if $(LINTED),,rm -rf backend/*/target benchmarks/target)
	$(MVN) -Plint package -DskipTests

# The other linters run under nice, so that the Java build, which every suite waits for, goes first.
lint-format:
	@scripts/need java mvn
	nice $(MVN) -q spotless:check

lint-ui: frontend/node_modules/.package-lock.json
	nice npm --prefix frontend run lint

lint-python: python
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	nice $(PYTHON) -m mypy

test-java: test-engine test-server

# In `make test`, lint-java has compiled the tests, and other suites are using its files.
JUNIT := $(MVN) $(if $(LINTED),-Dmaven.main.skip -Dmaven.resources.skip compile surefire:test,test)

test-engine: $(JAR) programs
	@scripts/need ffmpeg
	$(JUNIT) -pl backend/engine

test-server: $(QUICK_START)/.ready
	$(JUNIT) -pl backend/server -am -Dtest='io/windrow/server/**/*Test' -Dsurefire.failIfNoSpecifiedTests=false

test-ui: $(QUICK_START)/.ready programs
	@scripts/need chromium-headless-shell
	npm --prefix frontend test
	npm --prefix frontend run e2e

# The Java and TypeScript clients, generated from docs/openapi.json.
clients: clients/typescript/node_modules/.package-lock.json
	@scripts/need java mvn
	nice $(MVN) -q -f clients $(if $(LINTED),-Plint) package -DskipTests
	nice npm --prefix clients/typescript run build

test-clients: clients python $(QUICK_START)/.ready
	npm --prefix clients/typescript run lint
	$(PYTHON) scripts/local_server.py sh -c '$(MVN) -f clients/java spotless:check surefire:test && npm --prefix clients/typescript test'

test-python: python $(QUICK_START)/.ready
	$(PYTEST) clients/python

# Trains, kills and resumes with LeRobot itself: the one in LEROBOT_PYTHON, or else the release.
test-lerobot: python $(QUICK_START)/.ready $(if $(LEROBOT_PYTHON),,.tools/lerobot/.ready)
	LEROBOT_PYTHON="$(or $(LEROBOT_PYTHON),$(CURDIR)/.tools/lerobot/bin/python)" $(PYTEST) clients/python -m lerobot

# Checks that programs written against a release still compile. These tests are also part of test-system.
test-released: python clients $(SPARK_JAR)
	$(PYTEST) tests/test_api_compatibility.py tests/test_released_programs.py

test-system: $(QUICK_START)/.ready $(SPARK_JAR) python programs clients
	@scripts/need pgbouncer
	$(PYTEST) tests --ignore=tests/test_faults.py

test-faults: $(QUICK_START)/.ready $(SPARK_JAR) python programs
	$(PYTEST) tests/test_faults.py --rounds=10

conformance: python $(QUICK_START)/.ready
	$(PYTHON) -B scripts/conformance.py -q -p no:cacheprovider -o faulthandler_timeout=480 -o faulthandler_exit_on_timeout=true \
		--start "java @scripts/quick-jvm.options -XX:+UseSerialGC -XX:SharedArchiveFile=$(QUICK_START)/classes.jsa -jar $(QUICK_START)/windrow.jar" \
		$(patsubst %,../shared/conformance/test_%.py,windows runs lerobot curation sequences temporal ordinary upkeep streams transforms)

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

ifdef LINTED
$(JAR) $(SPARK_JAR): lint-java
	@touch $@
else
$(JAR): frontend/dist/index.html $(JAVA_SOURCES)
	@scripts/need java mvn
	rm -rf backend/server/target/classes/ui
	$(MVN) -q package -Dmaven.test.skip -pl backend/server -am
	@touch $@

$(SPARK_JAR): $(JAVA_SOURCES)
	@scripts/need java mvn
	rm -rf backend/spark/target/classes/engine
	$(MVN) -q package -Dmaven.test.skip -pl backend/spark -am
	@touch $@
endif

$(QUICK_START)/.ready: $(JAR) scripts/make-quick-start scripts/quick-jvm.options
	scripts/make-quick-start $(JAR) $(QUICK_START)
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
