//! Links small objects made to order.

mod builder;
mod images;
mod refusals;
mod shrinking;
mod stacks;
mod startup;
