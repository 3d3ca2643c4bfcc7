package io.windrow.engine.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.formats.ImportRequest;
import io.windrow.engine.formats.ImportTestBase;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.WriteMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A damaged text file is refused, or else imported. */
class TextFuzzTest extends ImportTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            rows.csv    | id,day,price,note¶1,2024-01-31,1.50,"a, ""b"" c"¶2,2024-02-01,,d¶3,2024-02-02,-2e3,"e¶f"¶
            rows.jsonl  | {"id": 1, "tags": ["a"], "at": {"x": 0.5}}¶{"id": 2, "tags": [], "at": null}¶
            series.json | {"start": "2021-01-01 00:00:00", "target": [1, 2.5, "NaN"], "feat_static_cat": [0]}¶
            """)
    void files(String name, String text) {
        byte[] sound = text.replace('¶', '\n').getBytes(UTF_8);
        AtomicInteger tables = new AtomicInteger();
        Fuzzer.run(60, fuzzer -> {
            Path file = Files.write(root.resolve(name), fuzzer.damage(sound));
            importer.run(
                    new ImportRequest(
                            file.toString(),
                            new TableName("db", "t" + tables.incrementAndGet()),
                            null,
                            WriteMode.CREATE,
                            Map.of()),
                    "job",
                    progress);
        });
    }
}
