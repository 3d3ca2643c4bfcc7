package io.windrow.engine.formats.csv;

import static io.windrow.engine.table.WriteMode.APPEND;
import static io.windrow.engine.table.WriteMode.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.formats.ImportTestBase;
import io.windrow.engine.table.StoredRows;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Units, signs and decimal marks. A slash between spaces ends a line. */
class CsvNumbersTest extends ImportTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        n / 1.200 / 980                          | 1.2 / 980.0                 | DECIMAL_GUESSED
        sep=; / n / 1.200                        | 1.2                         | DECIMAL_GUESSED
        n / 1.200 / 3,5                          | 1200.0 / 3.5                |
        a,b / 1.200,0.5                          | 1.2, 0.5                    |
        a,b / x,"$1,200" / y,$980                | x, 1200 / y, 980            | DECIMAL_GUESSED UNITS_LEFT_OUT
        a,b / -$5,12% / $-6.5,+3 % / $ 7,NaN     | -5.0, 12.0 / -6.5, 3.0 / 7.0, NaN | UNITS_LEFT_OUT UNITS_LEFT_OUT
        a;b / x;1\u202f200,5\u202f€ / y;€ -4     | x, 1200.5 / y, -4.0         | UNITS_LEFT_OUT
        a,b / x,5 % / y,6                        | x, 5 % / y, 6               | READ_AS_TEXT
        a,b / x,$5 / y,£6                        | x, $5 / y, £6               | READ_AS_TEXT
        a,b / x,$5%                              | x, $5%                      | READ_AS_TEXT
        a,b / K.A.,N.D. / k. A.,n.a. / x,1       | K.A., null / k. A., null / x, 1 |
        t,day,c / s,UTC,text / 1,1970-01-02,x    | 1, 1, x                     | UNITS_LEFT_OUT
        t,v / s,% / 1,2 / t,v / s,% / 3,4        | 1, 2 / 3, 4                 | HEADER_REPEATED UNITS_LEFT_OUT
        t,v / s,- / 1,2                          | 1, 2                        | UNITS_LEFT_OUT
        t,v,c / -,-,- / 1,2,x                    | 1, 2, x                     | UNITS_LEFT_OUT
        c,v / ,- / x,2                           | x, 2                        | UNITS_LEFT_OUT
        v / - / 2                                | null / 2                    |
        t,v,c / -,-,Ulm / 1,2,x                  | null, null, Ulm / 1, 2, x   |
        t,v / -,- / 1,- / -,2                    | null, null / 1, null / null, 2 |
        t,v / NA,NA / 1,2                        | null, null / 1, 2           |
        t,v / NaN,inf / 1,2                      | NaN, Infinity / 1.0, 2.0    |
        t,v / s,m / 1,x                          | s, m / 1, x                 | READ_AS_TEXT
        t,v / s,m                                | s, m                        |
        """)
    void fileGivesItsValuesAndSaysWhatItLeftOutOrGuessed(String lines, String rows, String codes) throws IOException {
        assertThat(imported(file("a.csv", lines.replace(" / ", "\n"))))
                .map(row -> row.substring(1, row.lastIndexOf(',')))
                .containsExactly(rows.split(" / ", -1));
        assertThat(progress.warnings().stream()
                        .map(warning -> warning.replaceAll("(?s)[^A-Z_].*", ""))
                        .sorted())
                .containsExactly(codes == null ? new String[0] : codes.split(" ", -1));
    }

    @Test
    void eachFileOfAFolderMayHaveUnitsAndSoMayAnAppend() throws IOException {
        file("a.csv", "t,v\ns,°C\n1,2\n");
        file("b.csv", "t,v\n3,4\n");
        Path last = file("c.csv", "v,t\nK,s\n6,5\n");
        assertThat(importer.preview(request(root, CREATE)).warnings())
                .first()
                .asString()
                .contains("t [s], v [°C]");
        run(root, CREATE);
        run(last, APPEND);
        assertThat(StoredRows.of(warehouse, TABLE)).containsExactly("(1, 2, 0)", "(3, 4, 1)", "(5, 6, 2)", "(5, 6, 3)");
    }

    @Test
    void valuesBeyondTheSampledStartSettleMarksSignsAndUnits() throws IOException {
        // With this many files, only 64 thousand characters of each are sampled.
        for (int i = 0; i < 130; i++) {
            file("z%d.csv".formatted(i), "a,b,c\n");
        }
        file("a.csv", "a,b,c\nm,s,\n" + "1.200,7,5%\n".repeat(7_000) + "0.5,x,$5\n");
        assertThat(imported(root).subList(0, 2)).containsExactly("(m, s, null, 0)", "(1.200, 7, 5%, 1)");
        assertThat(progress.warnings()).hasSize(3).allMatch(warning -> warning.startsWith("READ_AS_TEXT"));
    }

    @Test
    void columnOfNumbersTakesOneSignAndRefusesTwo() throws IOException {
        run(file("a.csv", "n,price\n1,2.5\n"), CREATE);
        run(file("b.csv", "n,price\n2,$3\n"), APPEND);
        assertThatThrownBy(() -> run(file("c.csv", "n,price\n3,$4\n4,€5\n"), APPEND))
                .hasMessageContainingAll("line 3", "'price'", "€5", "the sign $");
        assertThat(StoredRows.of(warehouse, TABLE)).containsExactly("(1, 2.5, 0)", "(2, 3.0, 1)");
    }
}
