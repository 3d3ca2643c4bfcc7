MVN := mvn -B -ntp

.PHONY: build test lint format

build:
	$(MVN) -q package -DskipTests

test:
	$(MVN) -Plint spotless:check verify

format:
	$(MVN) -q spotless:apply
