"""The dealer school: drills that the engine sets and marks. A seed fixes every card."""
