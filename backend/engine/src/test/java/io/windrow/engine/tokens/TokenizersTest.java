package io.windrow.engine.tokens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.SpecFiles;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.paimon.data.BinaryString;
import org.junit.jupiter.api.Test;

class TokenizersTest {
    /** Knows two words and no unknown token, puts token 9 first, and asks for truncation to one token. */
    private static final String WORDS = """
            {"version": "1.0", "pre_tokenizer": {"type": "Whitespace"},
             "truncation": {"direction": "Right", "max_length": 1, "strategy": "LongestFirst", "stride": 0},
             "post_processor": {"type": "TemplateProcessing", "pair": [],
               "single": [{"SpecialToken": {"id": "S", "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}}],
               "special_tokens": {"S": {"id": "S", "ids": [9], "tokens": ["S"]}}},
             "model": {"type": "WordLevel", "vocab": {"red": 0, "hat": 1}, "unk_token": "?"}}""";

    private final Tokenizers tokenizers = new Tokenizers(SpecFiles.NONE);

    private static int[] encode(String tokenizer, String text) {
        return Tokenizers.fromJson(tokenizer.getBytes(StandardCharsets.UTF_8)).apply(BinaryString.fromString(text));
    }

    private static void assertFails(Runnable action, ErrorCode code, String words) {
        assertThatThrownBy(action::run).isInstanceOfSatisfying(WindrowException.class, failure -> {
            assertThat(failure.code()).isEqualTo(code);
            assertThat(failure.detail()).contains(words);
        });
    }

    @Test
    void bytesAreTheUnsignedBytesOfUtf8() {
        assertThat(tokenizers.of(tokenizers.resolve("bytes"), true).apply(BinaryString.fromString("aé")))
                .containsExactly(97, 195, 169);
    }

    @Test
    void textIsNeverTruncatedAndGetsNoSpecialTokens() {
        assertThat(encode(WORDS, "hat red hat")).containsExactly(1, 0, 1);
    }

    @Test
    void storedTokenizerIsFoundByItsReferenceAndAddsSpecialTokensOnRequest() {
        Tokenizers stored = new Tokenizers(new SpecFiles() {
            @Override
            public Optional<String> store(String source, String nameInFolder) {
                return Optional.of(PREFIX + nameInFolder);
            }

            @Override
            public Optional<byte[]> load(String reference) {
                return Optional.of(WORDS.getBytes(StandardCharsets.UTF_8))
                        .filter(json -> reference.equals(PREFIX + "tokenizer.json"));
            }
        });
        String reference = stored.resolve("a/folder");

        assertThat(stored.resolve(reference)).isEqualTo(reference);
        assertThat(stored.of(reference, true).apply(BinaryString.fromString("hat red")))
                .containsExactly(9, 1, 0);
        assertThat(stored.of(reference, false).apply(BinaryString.fromString("hat red")))
                .containsExactly(1, 0);
    }

    @Test
    void failureNamesWhatIsWrong() {
        assertFails(() -> tokenizers.resolve("sha256:absent"), ErrorCode.INVALID_SOURCE, "no tokenizer sha256:absent");
        assertFails(() -> encode("{}", "hat"), ErrorCode.INVALID_SOURCE, "tokenizer.json");
        assertFails(() -> encode(WORDS, "blue hat"), ErrorCode.INVALID_DATA, "blue hat");
    }
}
