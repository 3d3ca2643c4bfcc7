package io.windrow.server.datasets;

import io.swagger.v3.oas.annotations.Operation;
import io.windrow.engine.tokens.Tokenizers;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TokenizerController {
    private final Tokenizers tokenizers;

    /** @param source a tokenizer.json or its folder, named as an import's source is */
    record NewTokenizer(String source) {}

    record StoredTokenizer(String reference) {}

    TokenizerController(Tokenizers tokenizers) {
        this.tokenizers = tokenizers;
    }

    @Needs(Role.CURATOR)
    @PostMapping("/api/v1/tokenizers")
    @Operation(
            summary = "Store a tokenizer",
            description = "A spec can name it by the reference, which needs no file and never changes.")
    StoredTokenizer storeTokenizer(@RequestBody NewTokenizer request) {
        return new StoredTokenizer(tokenizers.resolve(request.source()));
    }

    /** @param tokenizer {@code bytes} or a reference, as a version's spec has it */
    record Tokens(String tokenizer, @Size(max = 65_536) List<@Min(0) Integer> ids) {}

    record TokenText(String text) {}

    @Needs(Role.VIEWER)
    @PostMapping("/api/v1/tokenizers/decode")
    @Operation(summary = "Turn tokens back into text")
    TokenText decodeTokens(@Valid @RequestBody Tokens request) {
        return new TokenText(tokenizers.decode(
                request.tokenizer(), request.ids().stream().mapToLong(id -> id).toArray()));
    }
}
