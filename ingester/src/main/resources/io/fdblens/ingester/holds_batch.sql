SELECT {{> parts/holds_batch}}
