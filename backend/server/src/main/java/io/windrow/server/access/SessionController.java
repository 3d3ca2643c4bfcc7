package io.windrow.server.access;

import io.swagger.v3.oas.annotations.Operation;
import io.windrow.engine.value.Digest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/session")
class SessionController {
    private final AccessSettings settings;
    private final Tokens tokens;
    private final Sessions sessions;

    /**
     * @param required whether this server asks for sign-in
     * @param providerUrl where a browser goes to sign in through OpenID Connect
     */
    record Session(
            boolean required,
            @Nullable String providerUrl,
            @Nullable Caller caller) {}

    record SignIn(String token) {
        @Override
        public String toString() {
            return "a token";
        }
    }

    SessionController(AccessSettings settings, Tokens tokens, Sessions sessions) {
        this.settings = settings;
        this.tokens = tokens;
        this.sessions = sessions;
    }

    @Needs(Role.ANYONE)
    @GetMapping
    @Operation(summary = "Read who the caller is, and how to sign in")
    Session getSession() {
        return sessionOf(Caller.current().orElse(null));
    }

    @Needs(Role.ANYONE)
    @PostMapping
    @Operation(summary = "Sign a browser in with a token, for a cookie")
    Session signIn(@RequestBody SignIn form, HttpServletRequest request, HttpServletResponse response) {
        String hash = Digest.of(form.token().strip());
        Caller caller = tokens.holderOf(hash).orElseThrow(Tokens::refusal);
        sessions.begin(caller, hash, request, response);
        return sessionOf(caller);
    }

    @Needs(Role.ANYONE)
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Sign a browser out")
    void signOut(HttpServletRequest request, HttpServletResponse response) {
        sessions.end(request, response);
    }

    private Session sessionOf(@Nullable Caller caller) {
        return new Session(settings.requiresSignIn(), settings.oidc().isSet() ? Provider.SIGN_IN_PATH : null, caller);
    }
}
