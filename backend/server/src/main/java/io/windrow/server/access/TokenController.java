package io.windrow.server.access;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/tokens")
class TokenController {
    private final Tokens tokens;

    record NewToken(
            @Schema(description = "Who or what holds it; shown as the author of its edits")
            @Size(max = 200)
            @Pattern(regexp = "\\P{Cc}*[^\\s\\p{Cc}]\\P{Cc}*", message = "must be a name on one line")
            String name,

            Role role,

            @Schema(description = "By default it never expires") @Nullable @Min(1) @Max(3650)
            Integer expiresInDays) {}

    TokenController(Tokens tokens) {
        this.tokens = tokens;
    }

    @Needs(Role.ADMIN)
    @GetMapping
    @Operation(summary = "List API tokens, newest first")
    Page<Tokens.ApiToken> listTokens(Paging paging) {
        return tokens.list(paging);
    }

    /** Not idempotent, since that would store the secret with the answer. */
    @Needs(Role.ADMIN)
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Make an API token; only this answer has its secret")
    Tokens.IssuedToken createToken(@Valid @RequestBody NewToken request) {
        if (request.role() == Role.ANYONE) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST, "/role", "role is 'anyone'. Use viewer, trainer, curator or admin.");
        }
        return tokens.issue(request.name().strip(), request.role(), request.expiresInDays());
    }

    @Needs(Role.ADMIN)
    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Revoke a token, and the browser sessions that began with it")
    void revokeToken(@PathVariable String id) {
        tokens.revoke(id);
    }
}
