"""What Japanese and Chinese share: text without spaces, Han numerals, and the forms of exam questions."""
