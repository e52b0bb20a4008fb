/** What the integrations that run inside a user's harness share. */
@NullMarked
package dev.whatif.embedded;

import org.jspecify.annotations.NullMarked;
