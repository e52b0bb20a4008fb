/** The words that all modules share: options, SPECs, and the records of a profile file. */
@NullMarked
package dev.whatif.profile;

import org.jspecify.annotations.NullMarked;
