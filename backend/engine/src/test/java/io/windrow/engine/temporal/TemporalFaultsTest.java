package io.windrow.engine.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.WindrowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemporalFaultsTest extends ShopTestBase {
    private List<String> faults(String fields) {
        WindrowException failure = catchThrowableOfType(
                WindrowException.class, () -> bytes(everySample(temporal(fields.replace("ROWS", ORDERS)))));
        assertThat(failure).isNotNull();
        assertThat(failure.code().status()).as(failure.detail()).isEqualTo(422);
        return failure.errors().stream()
                .map(error -> error.code() + " " + error.pointer().replace("/spec/", ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            `entity`: {`table`: `people`}                                                    | UNKNOWN_NAME entity/table
            `anchors`: {`table`: `shop.absent`, `entity`: `id`}                              | UNKNOWN_NAME anchors/table
            `links`: {`b`: {`from`: `orders`, `column`: `note`, `to`: `customers`}}          | BAD_LINK links/b/column
            `require`: [{`path`: [`buyer`]}]                                                 | BAD_PATH require/0/path/0
            `neighborhoods`: {`n`: {`hops`: [[{`~buyer`: 1}, {`~buyer`: 2}]]}}               | DUPLICATE_STEP neighborhoods/n/hops/0/1/~0buyer
            `require`: [{`path`: [`~buyer`], `window`: [`P1D`, `P1D`]}]                      | BAD_WINDOW require/0/window
            `require`: [{`path`: [], `window`: [null, `P0D`]}]                               | BAD_WINDOW require/0/window
            `require`: [{`path`: [`~buyer`], `window`: [`P0D`, `P1M`]}]                      | BAD_TYPE require/0/window/1
            `events`: {`e`: {`rows`: {`path`: [`~buyer`], `window`: [null, `PT1S`]}}}        | LEAKAGE events/e/rows/window
            `neighborhoods`: {`n`: {`hops`: [], `window`: [`-P1D`, `PT1S`]}}                 | LEAKAGE neighborhoods/n/window
            `neighborhoods`: {`n`: {`hops`: [], `window`: [`P0D`, `P0D`]}}                   | BAD_WINDOW neighborhoods/n/window
            `labels`: {`y`: {`agg`: `count`, ROWS}}                                          | LEAKAGE labels/y/rows/window
            `features`: {`x`: {`agg`: `sum`, `column`: `note`, ROWS}}                        | BAD_TYPE features/x/column
            `features`: {`a`: {`op`: `abs`, `args`: [`b`]}, `b`: {`op`: `abs`, `args`: [`a`]}} | CYCLE features/b/args/0
            `splits`: [{`name`: `a`, `until`: 9}, {`name`: `b`, `from`: 8}]                  | BAD_SPLIT splits/1
            `events`: {`e`: {ROWS, `keep`: `all`}}                                           | UNSUPPORTED events/e/keep
            `features`: {`x`: {`column`: `id`, `fields`: 7}}                                 | UNSUPPORTED features/x/fields
            `require`: [{`path`: `~buyer`}]                                                  | BAD_PATH require/0/path
            `require`: [{`path`: [`~buyer`], `window`: `P1D`}]                               | BAD_WINDOW require/0/window
            `anchors`: {`table`: `shop.orders`, `entity`: `customer`, `time_unit`: `days`}   | BAD_TYPE anchors/time_unit
            `fit`: {`columns`: {`customers`: [`id`]}}, `features`: {`x`: {`column`: `id`, `encode`: []}} | BAD_TYPE features/x/encode
            `candidates`: {}                                                                 | UNSUPPORTED candidates
            `features`: {`x`: {`column`: `country`, `encode`: `category`}}                   | UNKNOWN_NAME features/x/encode
            `links`: {}, `tables`: {`customers`: {`table`: `shop.orders`, `primary_key`: `note`}}, `entity`: {`table`: `customers`} | DUPLICATE_KEY tables/customers/primary_key
            `anchors`: {`table`: `shop.orders`, `where`: `id = 5`, `entity`: `customer`, `time`: `day`} | UNKNOWN_ENTITY anchors/entity
            `anchors`: {`table`: `shop.orders`, `where`: `id = 3`, `entity`: `id`, `time`: `day`}       | INELIGIBLE_ENTITY anchors/entity
            `anchors`: {`table`: `shop.orders`, `where`: `id = 7`, `entity`: `customer`, `time`: `day`} | NULL_ANCHOR_TIME anchors/time
            `features`: {`b`: {`column`: `big`}, `x`: {`op`: `add`, `args`: [`b`, `b`]}}     | OVERFLOW features/x
            `features`: {`x`: {`column`: `big`, `type`: `INT`}}                              | OVERFLOW features/x
            `features`: {`c`: {`column`: `country`}, `x`: {`op`: `map`, `args`: [`c`], `cases`: [{`in`: [`de`], `to`: 1}]}} | UNMAPPED_VALUE features/x
            `index`: {`build`: `never`}                                                      | INDEX_MISSING index/build
            """)
    void faultHasItsCodeAndItsField(String fields, String fault) {
        assertThat(faults(fields)).containsExactly(fault);
    }

    @Test
    void wrongSpecListsAllItsFaultsEvenBesideAMissingTable() {
        assertThat(faults("""
                `anchors`: {`table`: `shop.absent`, `entity`: `id`}, `split`: 3, `colour`: 1,
                `features`: {`a`: {`column`: `age`}, `b`: {`op`: `abs`, `args`: [`a`]}, `c`: {`age`: `P1D`}},
                `labels`: {`y`: {`agg`: `median`, `column`: `price`, ROWS}}"""))
                .containsExactlyInAnyOrder(
                        "UNKNOWN_NAME anchors/table",
                        "BAD_TYPE split",
                        "UNSUPPORTED colour",
                        "UNKNOWN_NAME features/a/column",
                        "UNSUPPORTED features/c",
                        "LEAKAGE labels/y/rows/window",
                        "UNSUPPORTED labels/y/agg");
    }

    @Test
    void indexIsReusedUnlessItsManifestIsAnothers() throws IOException {
        Path cache = folder.resolve("index");
        restart(new CacheFolder(cache, 1 << 30), SETTINGS);
        temporal("");
        assertThat(temporal("`anchors`: {`times`: [`1970-02-01`]}, `index`: {`build`: `never`}")
                        .numSamples())
                .isEqualTo(3);
        try (Stream<Path> files = Files.list(cache)) {
            List<Path> manifests =
                    files.filter(file -> file.toString().endsWith("manifest")).toList();
            for (Path manifest : manifests) {
                Files.copy(manifests.get(0), manifest, StandardCopyOption.REPLACE_EXISTING);
            }
        }
        restart(new CacheFolder(cache, 1 << 30), SETTINGS);
        assertThat(faults("")).containsExactly("INDEX_MISMATCH index");
    }
}
