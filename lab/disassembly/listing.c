#include "disassembly/listing.h"

void listing_free(CodeListing *listing) {
    g_string_chunk_free(listing->texts);
    g_free(listing->instructions);
    g_free(listing->name);
    g_free(listing);
}

int listing_index(const CodeListing *listing, uint64_t address) {
    int low = 0, high = listing->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        const Instruction *instruction = &listing->instructions[middle];
        if (instruction->address + instruction->size <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low < listing->count ? low : NO_INSTRUCTION;
}

void listing_add_samples(CodeListing *listing, uint64_t address, guint samples) {
    int index = listing_index(listing, address);
    if (index == NO_INSTRUCTION) return;
    listing->instructions[index].samples += samples;
    listing->samples += samples;
}

char *listing_text(const CodeListing *listing, int index) {
    const Instruction *instruction = &listing->instructions[index];
    if (instruction->target == NO_INSTRUCTION) return g_strdup(instruction->text);
    return g_strdup_printf("%-6s L%u", instruction->text, listing->instructions[instruction->target].label);
}
