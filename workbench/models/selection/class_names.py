"""Which of WordNet's classes tell a lexicographer nothing, and plain names for some that do."""

import numpy as np

from workbench.counting import run_starts
from workbench.models.taxonomy import wordnet
from workbench.tokens import Ints

VAGUE = """
    entity.n.01 physical_entity.n.01 abstraction.n.06 object.n.01 whole.n.02 thing.n.12
    living_thing.n.01 organism.n.01 causal_agent.n.01 matter.n.03 psychological_feature.n.01
    attribute.n.02 relation.n.01 group.n.01 measure.n.02 artifact.n.01 instrumentality.n.03
    event.n.01 act.n.02 state.n.02 cognition.n.01 communication.n.02 part.n.01 substance.n.07
    solid.n.01 fundamental_quantity.n.01 natural_object.n.01 content.n.05 being.n.01 agent.n.03
    chordate.n.01 placental.n.01 vascular_plant.n.01 consumer_goods.n.01 article.n.02
    commodity.n.01
"""

# WordNet keeps these apart, where a reader sees one class.
MERGED = {"food.n.02": "food.n.01", "fluid.n.02": "fluid.n.01", "region.n.01": "region.n.03"}

# A class's first noun is its name, unless that is a term of art or suggests another sense.
PLAIN_NAMES = {
    "ability.n.02": "mental ability",
    "actinic_radiation.n.01": "light or radiation",
    "arrangement.n.02": "arrangement or series",
    "auditory_communication.n.01": "speech or music",
    "basic_cognitive_process.n.01": "perception or memory",
    "body.n.02": "body of people",
    "body_covering.n.01": "skin or hair",
    "capitalist.n.02": "person in business",
    "cardinal_compass_point.n.01": "compass point",
    "celestial_body.n.01": "star or planet",
    "change.n.03": "act of changing",
    "cognitive_state.n.01": "state of mind",
    "communicator.n.01": "writer or speaker",
    "compound.n.02": "chemical compound",
    "conveyance.n.03": "means of transport",
    "craft.n.02": "ship or aircraft",
    "creation.n.01": "act of creating",
    "creation.n.02": "created work",
    "definite_quantity.n.01": "number or unit",
    "discipline.n.01": "field of study",
    "diversion.n.01": "pastime",
    "drug_of_abuse.n.01": "alcohol or drug",
    "duty.n.02": "task or role",
    "external_body_part.n.01": "part of the body",
    "extremity.n.05": "hand or foot",
    "genitor.n.01": "parent",
    "geological_formation.n.01": "landform",
    "group_action.n.01": "joint action",
    "happening.n.01": "event",
    "higher_cognitive_process.n.01": "thinking or deciding",
    "indefinite_quantity.n.01": "amount",
    "information.n.02": "knowledge or data",
    "instrument.n.01": "instrument or weapon",
    "integer.n.01": "whole number",
    "large_integer.n.01": "large number",
    "linear_unit.n.01": "unit of length",
    "magnitude.n.01": "size or amount",
    "magnitude_relation.n.01": "rate or ratio",
    "medium.n.01": "the media",
    "medium_of_exchange.n.01": "money",
    "message.n.02": "thing said or written",
    "metallic_element.n.01": "metal",
    "metric_linear_unit.n.01": "metric unit of length",
    "monetary_unit.n.01": "unit of money",
    "motion.n.06": "movement",
    "nutriment.n.01": "dish or meal",
    "organic_process.n.01": "biological process",
    "outgo.n.01": "spending",
    "part.n.03": "natural part",
    "pathological_state.n.01": "ill health",
    "physical_condition.n.01": "bodily condition",
    "plant_organ.n.01": "part of a plant",
    "point.n.02": "place",
    "political_orientation.n.01": "ideology",
    "position.n.07": "spatial position",
    "possession.n.02": "money or property",
    "process.n.02": "mental process",
    "process.n.06": "physical process",
    "produce.n.01": "fruit or vegetable",
    "product.n.02": "publication or product",
    "psychological_state.n.01": "mental state",
    "reproductive_structure.n.01": "fruit or seed",
    "social_control.n.01": "control or punishment",
    "social_event.n.01": "show or contest",
    "social_group.n.01": "group of people",
    "structure.n.01": "building or structure",
    "structure.n.04": "anatomical structure",
    "tract.n.01": "piece of land",
    "transferred_property.n.01": "payment or gift",
    "unit.n.03": "team or unit",
    "vessel.n.02": "ship or boat",
    "vessel.n.03": "container for liquid",
    "visual_property.n.01": "colour or light",
    "way.n.06": "road or passage",
    "woody_plant.n.01": "tree or shrub",
    "work.n.02": "book or other work",
    "writing.n.02": "piece of writing",
    "written_communication.n.01": "written text",
}


def telling_classes(synsets: Ints) -> tuple[Ints, Ints]:
    """The classes that each synset may be shown under: the place in `synsets`, and the class."""
    taxonomy = wordnet()
    shown = np.where(taxonomy.is_instance, -1, np.arange(len(taxonomy)))
    shown[[taxonomy.class_number(class_id) for class_id in VAGUE.split()]] = -1
    for old, new in MERGED.items():
        shown[taxonomy.class_number(old)] = taxonomy.class_number(new)
    places, classes = taxonomy.ancestors(synsets)
    pairs = np.sort((places * len(taxonomy) + shown[classes])[shown[classes] >= 0])
    return np.divmod(pairs[run_starts(pairs)], len(taxonomy))


def class_name(class_id: str) -> str:
    return PLAIN_NAMES.get(class_id) or class_id.rpartition(".n.")[0].replace("_", " ")
