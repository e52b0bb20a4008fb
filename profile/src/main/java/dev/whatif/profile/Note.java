package dev.whatif.profile;

/** Something that the report must tell the reader, such as why there is no answer, in a full sentence. */
public record Note(String run, String text) implements Entry {}
