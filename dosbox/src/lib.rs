//! Phones a door that runs in headless DOSBox-X.
